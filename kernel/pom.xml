<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.slackline</groupId>
    <artifactId>slackline-parent</artifactId>
    <version>1.1.0</version>
  </parent>

  <artifactId>slackline-kernel</artifactId>
  <name>Slackline kernel</name>
  <description>The model, the evaluator, the placement algorithms and the controllers.</description>

  <dependencies>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil</artifactId>
    </dependency>
  </dependencies>
</project>
