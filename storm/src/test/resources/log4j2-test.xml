<?xml version="1.0" encoding="UTF-8"?>
<!-- Storm logs a great deal, and the tests provoke errors on purpose. -->
<Configuration>
  <Appenders>
    <File name="file" fileName="target/test.log" append="false">
      <PatternLayout pattern="%d %p [%t] %c{1} %m%n"/>
    </File>
  </Appenders>
  <Loggers>
    <Root level="warn">
      <AppenderRef ref="file"/>
    </Root>
  </Loggers>
</Configuration>
