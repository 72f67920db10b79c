name: "retrying"
config:
  topology.workers: 2
  topology.worker.childopts: ${childopts}
components:
  - id: "client"
    constructorArgs: [${timeout}, "${unit}"]
bolts:
  - &fetcher
    id: "fetch"
    parallelism: 3
    cpuLoad: 50
    onHeapMemoryLoad: 100
    offHeapMemoryLoad: 28
  - <<: *fetcher
    id: "retry"
    numTasks: 2
spouts:
  - id: "urls"
streams:
  - {from: "retry", to: "fetch", grouping: {type: SHUFFLE}}
  - {from: "urls", to: "fetch", grouping: {type: FIELDS, args: ["host"]}}
  - {from: "fetch", to: "retry", grouping: {type: NONE}}
  - {from: "__system", to: "retry", grouping: {type: ALL}}
