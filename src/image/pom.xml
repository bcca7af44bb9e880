<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.berth</groupId>
    <artifactId>berth</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>berth-image</artifactId>
  <description>The container image of the packaged operator. It has no dependencies, which Jib would pack a second time.</description>

  <properties>
    <image>berth:${project.version}</image>
    <image.base>eclipse-temurin:17-jre</image.base>
    <jib.from.platforms>linux/amd64,linux/arm64</jib.from.platforms>
    <quarkus-app>${project.basedir}/../../operator/target/quarkus-app</quarkus-app>
  </properties>

  <build>
    <!-- Jib insists on a folder of classes, and this module has none. -->
    <resources>
      <resource>
        <directory>${project.basedir}/../..</directory>
        <includes>
          <include>crds/*.yaml</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>com.google.cloud.tools</groupId>
        <artifactId>jib-maven-plugin</artifactId>
        <version>3.5.2</version>
        <configuration>
          <from>
            <image>${image.base}</image>
          </from>
          <to>
            <image>${image}</image>
          </to>
          <container>
            <entrypoint>
              <arg>java</arg>
              <arg>-XX:MaxRAMPercentage=70</arg>
              <!-- By default, the heap would grow to two and a half times what a long queue needs. -->
              <arg>-Xms160m</arg>
              <arg>-Xmn48m</arg>
              <arg>-XX:MinHeapFreeRatio=10</arg>
              <arg>-XX:+ExitOnOutOfMemoryError</arg>
              <!-- With full inlining, compiling takes half of the CPU of the first few thousand jobs. -->
              <arg>-XX:MaxInlineLevel=3</arg>
              <arg>-XX:FreqInlineSize=50</arg>
              <arg>-jar</arg>
              <arg>/opt/berth/quarkus-run.jar</arg>
            </entrypoint>
            <user>65532:65532</user>
            <workingDirectory>/var/lib/berth</workingDirectory>
            <ports>
              <port>9000</port>
            </ports>
          </container>
          <!-- Libraries get a layer of their own, as they seldom change. -->
          <extraDirectories>
            <paths>
              <path>
                <from>${quarkus-app}/lib</from>
                <into>/opt/berth/lib</into>
              </path>
              <path>
                <from>${quarkus-app}</from>
                <into>/opt/berth</into>
                <excludes>lib/**</excludes>
              </path>
              <path>
                <from>${quarkus-app}/..</from>
                <into>/opt/berth</into>
                <includes>berth.cdx.json</includes>
              </path>
              <!-- For jobs and login pods, into which the agent's installer copies them. -->
              <path>
                <from>${project.basedir}/../cli/target</from>
                <into>/opt/berth/commands</into>
                <includes>berth.jar,berth.cdx.json</includes>
              </path>
            </paths>
          </extraDirectories>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Jib pushes several architectures at once, but writes only one to an archive. -->
    <profile>
      <id>one-architecture</id>
      <activation>
        <property>
          <name>image.architecture</name>
        </property>
      </activation>
      <properties>
        <jib.from.platforms>linux/${image.architecture}</jib.from.platforms>
      </properties>
    </profile>
  </profiles>
</project>
