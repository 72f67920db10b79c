bolts: [{id: b, parallelism: 30}]
