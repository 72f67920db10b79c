# The real cluster's configuration, the same under every scheduler.
storm.zookeeper.servers: ["127.0.0.1"]
nimbus.seeds: ["127.0.0.1"]
storm.local.hostname: "127.0.0.1"

# A supervisor has one slot and room for five executors, so a topology of twelve needs all three.
supervisor.memory.capacity.mb: 640.0
supervisor.cpu.capacity: 50.0
topology.worker.max.heap.size.mb: 640.0

# Overrides the -Xmx that Storm derives from the executors, so that all workers have the same heap.
topology.worker.childopts: "-Xms640m -Xmx640m"
worker.childopts: "@../../../worker.options"
topology.worker.logwriter.childopts: "@../../../daemon.options"
# Enough tuples in flight that the workers limit the peak, and not the round trip.
topology.max.spout.pending: 2000
topology.message.timeout.secs: 10

# Idle threads sleep at once. By default they poll a thousand times first, which would fill the few cores.
topology.bolt.wait.progressive.level2.count: 0
topology.backpressure.wait.progressive.level2.count: 0

# Short timers, so that a run takes a minute.
nimbus.monitor.freq.secs: 1
nimbus.task.timeout.secs: 15
nimbus.task.launch.secs: 60
nimbus.supervisor.timeout.secs: 10
storm.zookeeper.session.timeout: 6000
supervisor.heartbeat.frequency.secs: 2
supervisor.monitor.frequency.secs: 1
supervisor.worker.shutdown.sleep.secs: 1
task.refresh.poll.secs: 2
slackline.monitor.interval: "1s"
