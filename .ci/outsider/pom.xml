<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- A stranger's project: it has no parent, and sees only what Slackline installs. -->
  <groupId>example</groupId>
  <artifactId>scheduler</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <slackline.version>1.1.0</slackline.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.slackline</groupId>
      <artifactId>slackline-kernel</artifactId>
      <version>${slackline.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.slackline</groupId>
      <artifactId>slackline-simulator</artifactId>
      <version>${slackline.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.slackline</groupId>
      <artifactId>slackline-testkit</artifactId>
      <version>${slackline.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <!-- The snippets of the docs name files as seen from the root of the checkout. -->
          <workingDirectory>${clone}</workingDirectory>
          <failIfNoTests>true</failIfNoTests>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
