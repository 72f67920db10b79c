<?xml version="1.0" encoding="UTF-8"?>
<!-- The driver's logging: its output is the report, so Storm's client keeps quiet. -->
<Configuration>
  <Appenders>
    <Console name="errors" target="SYSTEM_ERR"/>
  </Appenders>
  <Loggers>
    <Root level="warn">
      <AppenderRef ref="errors"/>
    </Root>
  </Loggers>
</Configuration>
