# The flush drops the version from which the retry would be answered, so it is told an older value.
seed: 3620
duration: 1.5s
cluster: {profile: classroom}
config:
  hbase.table.sanity.checks: false
  hbase.hregion.memstore.flush.size: 6k
  hbase.hregion.percolumnfamilyflush.size.lower.bound.min: 1k
  hbase.rpc.timeout: 200ms
setup:
  - "create 't', {NAME => 'a', DATA_BLOCK_ENCODING => 'FAST_DIFF'}, 'b'"
workloads:
  - name: app
    table: t
    rate: 40/s
    key: "{pad(random(200) * 5, 3)}"
    columns: {"a:x": 150, "b:y": 8}
    mix: {put: 10, scan: 1}
  - name: counter
    table: t
    clients: 5
    rate: 25/s
    key: "{pad(random(1) * 1000, 3)}n"
    mix: {increment: 4, get: 1}
timeline:
  - {when: flush_started, nth: 3, do: "partition_one_way event_node, 'counter'; sleep '0.4s'; heal"}
