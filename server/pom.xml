<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.caraway</groupId>
    <artifactId>caraway-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>caraway-server</artifactId>
  <description>The HTTP server and the command line.</description>

  <dependencies>
    <dependency>
      <groupId>dev.caraway</groupId>
      <artifactId>caraway-executor</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.caraway</groupId>
      <artifactId>caraway-client-sdk</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
    </dependency>
  </dependencies>
</project>
