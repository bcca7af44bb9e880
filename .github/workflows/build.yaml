name: Build

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      # hack/install-tools takes the programs of the test clusters from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - name: Install the tests' programs
        run: |
          sudo hack/install-tools debian prometheus postgresql
          hack/install-tools
          echo "$HOME/.cache/berth/tools/bin" >>"$GITHUB_PATH"
      - name: Test
        run: ./mvnw --batch-mode --no-transfer-progress verify -Dit.test='*IT,Helm3Suite'
        env: {BERTH_CLUSTER: simulated}
      - name: Run the demo
        run: hack/demo --no-build
        env: {BERTH_CLUSTER: simulated}
      - name: Build the release
        run: hack/release --repository "ghcr.io/${GITHUB_REPOSITORY,,}"
      - name: Check that the generated files are committed
        run: git diff --exit-code
      - uses: actions/upload-artifact@v4
        with: {name: release, path: dist}

  image:
    needs: build
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v4
        with: {name: release, path: dist}
      - name: Copy the agent and its Java out of the image, and start a command on them in another image
        run: |
          archive=$(ls dist/berth-image-*.tar) image=$(<dist/IMAGE)
          skopeo copy "oci-archive:$archive:${image##*:}" docker-archive:image.tar:berth:built
          docker load --input image.tar
          install --directory --mode 777 agent
          docker run --volume "$PWD/agent:/.berth" --entrypoint java berth:built \
            -cp '/opt/berth/lib/main/*' dev.berth.agent.Installer /.berth
          docker run --volume "$PWD/agent:/.berth" busybox:1 /.berth/bin/squeue --version

  k3s:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    # K3s is untested, so it does not hold up a release.
    continue-on-error: true
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      - name: Test on real kubelets
        run: >-
          ./mvnw --batch-mode --no-transfer-progress verify -Dquick -Dtest=None -Dsurefire.failIfNoSpecifiedTests=false
          -Dit.test=RealKubeletsIT -Dberth.requireKubelets
        env: {BERTH_CLUSTER: k3s}

  publish:
    if: github.ref_type == 'tag'
    needs: [build, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
      # Cosign signs with this workflow's identity, so there is no key to keep.
      id-token: write
    env:
      GH_TOKEN: ${{ github.token }}
    defaults:
      run: {shell: bash, working-directory: dist}
    steps:
      - uses: actions/download-artifact@v4
        with: {name: release, path: dist}
      - uses: sigstore/cosign-installer@v4.1.2
      - name: Sign in to the registry
        run: docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
      # A tag that is not the version fails here, as no such archive exists.
      - name: Push the image
        run: |
          version=${GITHUB_REF_NAME#v} image=$(<IMAGE)
          for name in "$image" "${image%:*}:$version"; do
            skopeo copy --all --preserve-digests --digestfile ../digest \
              "oci-archive:berth-image-$version.tar:$version" "docker://$name"
          done
      - name: Sign the image, its SBOMs and the checksums
        run: |
          version=${GITHUB_REF_NAME#v} image=$(<IMAGE)
          repository=${image%:*} index=${image%:*}@$(<../digest)
          cosign sign --yes --recursive "$index"
          skopeo inspect --raw "docker://$index" | jq --raw-output '.manifests[] | "\(.platform.architecture) \(.digest)"' |
            while read -r architecture digest; do
              cosign attest --yes --type cyclonedx --predicate "berth-image-$version-$architecture.cdx.json" "$repository@$digest"
            done
          cosign sign-blob --yes --bundle SHA256SUMS.sigstore.json SHA256SUMS
      - name: Publish the files
        run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --generate-notes
