<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.slackline</groupId>
    <artifactId>slackline-parent</artifactId>
    <version>1.1.0</version>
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
          <argLine>-Xmx256m ${test.jvm}</argLine>
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Mutates the kernel's evaluator and terms, and reports the mutants that no property notices. -->
    <profile>
      <id>mutation</id>
      <properties>
        <mutate>dev.slackline.internal.state.*,dev.slackline.internal.timing.*,dev.slackline.internal.evaluation.*,dev.slackline.internal.tally.*,dev.slackline.internal.term.*</mutate>
        <killers>*.EvaluatorTest,*PricesTest,*.LoadsTest,*.LargeClusterTest,*.RankingTest,*.ViolationsTest,*.BoundsTest,*.SymmetryTest,*.internal.term.*Test,*.internal.tally.*Test,*.internal.state.*Test,*.internal.evaluation.*Test</killers>
        <!-- A survivor runs every test that reaches it, so the properties get a share of their tries. -->
        <times>0.1</times>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <version>3.6.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>add-test-source</goal>
                </goals>
                <configuration>
                  <sources>src/long/java</sources>
                </configuration>
              </execution>
            </executions>
          </plugin>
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
              <additionalClasspathElements>${project.basedir}/../kernel/target/test-classes,${project.basedir}/src/long/resources</additionalClasspathElements>
              <excludedClasses>*Test,*Test$*,*.ExtraTerms*,*.Sketches</excludedClasses>
              <targetTests>${killers}</targetTests>
              <!-- Every mutant throws compiled code away, so the optimising compiler would never pay. -->
              <jvmArgs>-XX:TieredStopAtLevel=1,-XX:+UseSerialGC,-Dtimes=${times},-Dseed=1,-Djqwik.shrinking.default=OFF,-Djqwik.database=,-Djqwik.reporting.onlyfailures=true</jvmArgs>
              <outputFormats>HTML,CSV</outputFormats>
              <threads>2</threads>
              <timeoutConstant>1500</timeoutConstant>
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
