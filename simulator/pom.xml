<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.slackline</groupId>
    <artifactId>slackline-parent</artifactId>
    <version>1.1.0</version>
  </parent>

  <artifactId>slackline-simulator</artifactId>
  <name>Slackline simulator</name>
  <description>A discrete-event simulator of tuples flowing through a placement.</description>

  <properties>
    <uncompiled.tests>**/*Fuzz.java</uncompiled.tests>
  </properties>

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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <testExcludes>
            <testExclude>${uncompiled.tests}</testExclude>
          </testExcludes>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Jazzer takes long to start, so it stays out of the usual build. TraceFuzz says how to run it. -->
    <profile>
      <id>fuzz</id>
      <properties>
        <uncompiled.tests>none</uncompiled.tests>
        <test.jvm />
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer-junit</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <includes>
                <include>**/*Fuzz.java</include>
              </includes>
              <environmentVariables>
                <JAZZER_FUZZ>1</JAZZER_FUZZ>
              </environmentVariables>
              <systemPropertyVariables>
                <jazzer.instrument>dev.slackline.**,de.siegmar.**</jazzer.instrument>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
