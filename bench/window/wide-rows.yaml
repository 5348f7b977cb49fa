# A row of 100,000 columns, a cell with thousands of versions, rows that are deleted again, and a console that fills.
name: {en: Wide rows, zh: 宽行}
duration: 20s
cluster: {servers: 3, profile: classroom}
setup: |
  create 'events', {NAME => 'cf', VERSIONS => 100000}
workloads:
  - {name: columns, preload: 100000, rate: 500/s, key: a, columns: {"cf:{pad(seq, 7)}": 10}}
  - {name: versions, preload: 10000, rate: 500/s, key: b, value_size: 10}
  - {name: deletes, rate: 1000/s, mix: {put: 50, delete: 50}, key: "c{pad(seq, 7)}", value_size: 10}
timeline:
  - {at: 0s, do: "get 'events', 'a'"}
  - {at: 1s, do: "crash 'rs3'"}
  - {every: 100ms, do: "get 'events', 'a', 'cf:0000001'", may_fail: true}
