<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.slackline</groupId>
    <artifactId>slackline-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>slackline-testkit</artifactId>
  <name>Slackline test kit</name>
  <description>jqwik generators of problems, and invariants that check any heuristic against a naive reference.</description>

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
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- The properties also reach packages that the kernel does not export. -->
          <useModulePath>false</useModulePath>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- ScaleTest promises that its problems fit in this heap. -->
          <argLine>-Xmx256m -XX:+UseSerialGC</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Mutates the kernel's evaluator, limits and bounds, and reports the mutants that no property notices. -->
    <profile>
      <id>mutation</id>
      <properties>
        <mutate>dev.slackline.internal.state.*,dev.slackline.internal.timing.*,dev.slackline.internal.tally.*,dev.slackline.internal.term.*</mutate>
        <killers>*.EvaluatorTest,*PricesTest,*.LoadsTest,*.LargeClusterTest,*.RankingTest,*.ViolationsTest,*.Bounds*Test,*.TermsTest,*.SymmetryTest</killers>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <crossModule>true</crossModule>
              <targetClasses>${mutate}</targetClasses>
              <!-- The terms' own tests are in the kernel. -->
              <additionalClasspathElements>${project.basedir}/../kernel/target/test-classes</additionalClasspathElements>
              <excludedClasses>*Test,*Test$*,*.ExtraTerms*,*.Sketches</excludedClasses>
              <targetTests>${killers}</targetTests>
              <!-- Every mutant throws compiled code away, so the optimising compiler would never pay. -->
              <jvmArgs>-XX:TieredStopAtLevel=1,-XX:+UseSerialGC,-Djqwik.shrinking.default=OFF,-Djqwik.database=,-Djqwik.reporting.onlyfailures=true</jvmArgs>
              <outputFormats>HTML,CSV</outputFormats>
              <threads>2</threads>
            </configuration>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
