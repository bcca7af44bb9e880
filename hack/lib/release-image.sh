# Part of hack/release: joins the images that Jib writes, one for each architecture, in one archive with an OCI layout.

index_type=application/vnd.oci.image.index.v1+json

digests_in() { grep -Eo 'sha256:[0-9a-f]{64}' "$1" | cut -d: -f2; }

descriptor() { # MEDIA_TYPE BLOB FURTHER_FIELDS
  printf '{"mediaType": "%s", "digest": "sha256:%s", "size": %d, %s}\n' "$1" "${2##*/}" "$(wc -c <"$2")" "$3"
}

list() { paste -sd, -; }

index() { echo "{\"schemaVersion\": 2, \"mediaType\": \"$index_type\", \"manifests\": [$(list)]}"; }

# containerd takes an image's name as it is written, but looks it up as Docker completes it.
full_name() { # NAME
  case $1 in
    *[.:]*/* | localhost/*) echo "$1" ;;
    */*) echo "docker.io/$1" ;;
    *) echo "docker.io/library/$1" ;;
  esac
}

# Unpacks ARCHITECTURE.tar of each into the layout, and prints the digest of their index.
join_images() { # LAYOUT ARCHIVE...
  local layout=$1 archive digest
  mkdir "$layout"
  for archive in "${@:2}"; do
    tar -C "$layout" -xf "$archive"
    descriptor application/vnd.oci.image.manifest.v1+json "$layout/blobs/sha256/$(digests_in "$layout/index.json")" \
      "\"platform\": {\"os\": \"linux\", \"architecture\": \"$(basename "$archive" .tar)\"}"
  done | index >"$layout/joined"
  digest=$(shasum --algorithm 256 "$layout/joined" | cut -d' ' -f1)
  mv "$layout/joined" "$layout/blobs/sha256/$digest"
  echo "$digest"
}

name_image() { # LAYOUT DIGEST REPOSITORY TAG...
  local blobs=$1/blobs/sha256 tag parts
  for tag in "${@:4}"; do
    descriptor "$index_type" "$blobs/$2" \
      "\"annotations\": {\"org.opencontainers.image.ref.name\": \"$tag\", \"io.containerd.image.name\": \"$(full_name "$3"):$tag\"}"
  done | index >"$1/index.json"

  # Without containerd's image store, docker load reads only this file, which has room for one architecture.
  parts=$(digests_in "$blobs/$(digests_in "$blobs/$2" | sed -n 1p)" | sed 's|.*|"blobs/sha256/&"|')
  printf '[{"Config": %s, "Layers": [%s], "RepoTags": [%s]}]\n' "$(sed -n 1p <<<"$parts")" "$(sed 1d <<<"$parts" | list)" \
    "$(printf "\"$3:%s\"\n" "${@:4}" | list)" >"$1/manifest.json"
}
