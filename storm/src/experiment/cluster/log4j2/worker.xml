<?xml version="1.0" encoding="UTF-8"?>
<Configuration>
  <Appenders>
    <File name="file" fileName="${sys:workers.artifacts}/${sys:storm.id}/${sys:worker.port}/worker.log">
      <PatternLayout pattern="%d %p %c{1} %m%n"/>
    </File>
  </Appenders>
  <Loggers>
    <Root level="warn">
      <AppenderRef ref="file"/>
    </Root>
  </Loggers>
</Configuration>
