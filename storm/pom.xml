<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.slackline</groupId>
    <artifactId>slackline-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>slackline-storm</artifactId>

  <name>Slackline for Apache Storm</name>
  <description>A scheduler, and a strategy for the Resource Aware Scheduler, in one jar for Nimbus.</description>

  <dependencies>
    <dependency>
      <groupId>dev.slackline</groupId>
      <artifactId>slackline-kernel</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.slackline</groupId>
      <artifactId>slackline-datasets</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-server</artifactId>
      <version>2.8.3</version>
      <scope>provided</scope>
    </dependency>
    <!-- ZooKeeper's classes carry these annotations, and javac warns when it cannot find them. -->
    <dependency>
      <groupId>com.github.spotbugs</groupId>
      <artifactId>spotbugs-annotations</artifactId>
      <version>4.10.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>slackline-storm</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Else a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <!-- Nimbus has one flat class path on which Storm's copy of a library wins, so everything is relocated. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <minimizeJar>true</minimizeJar>
              <relocations>
                <relocation>
                  <pattern>dev.slackline</pattern>
                  <shadedPattern>dev.slackline.storm.shaded.slackline</shadedPattern>
                  <excludes>
                    <exclude>dev.slackline.storm.**</exclude>
                  </excludes>
                </relocation>
                <relocation>
                  <pattern>it.unimi.dsi</pattern>
                  <shadedPattern>dev.slackline.storm.shaded.dsi</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml</pattern>
                  <shadedPattern>dev.slackline.storm.shaded.fasterxml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.yaml</pattern>
                  <shadedPattern>dev.slackline.storm.shaded.yaml</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/services/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Storm's own jars, from which the real-cluster script lays out a Storm home. -->
    <profile>
      <id>real-cluster</id>
      <activation>
        <property>
          <name>real-cluster</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <excludeGroupIds>dev.slackline,it.unimi.dsi,org.junit,org.opentest4j,org.apiguardian,net.jqwik,com.github.spotbugs,com.google.code.findbugs</excludeGroupIds>
                  <outputDirectory>${project.build.directory}/storm-lib</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
