# The retry meets a nonce from the WAL, whose version the replay's flush has dropped.
seed: 112
duration: 3.9s
cluster: {servers: 2, profile: classroom}
config:
  zookeeper.session.timeout: 1.2s
  hbase.table.sanity.checks: false
  hbase.hregion.memstore.flush.size: 12k
  regionlab.server.heap.size: 32k
  hbase.lease.recovery.first.pause: 50ms
  hbase.assignment.dispatch.wait.msec: 5ms
  hbase.procedure.remote.dispatcher.delay.msec: 30ms
  hbase.zookeeper.property.tickTime: 100ms
  hbase.client.pause: 10ms
  hbase.client.retries.number: 4
  hbase.rpc.timeout: 200ms
  dfs.heartbeat.interval: 200ms
  dfs.client.socket-timeout: 300ms
  regionlab.cost.link.jitter: 2ms
  regionlab.cost.procedure.step: 5ms
setup:
  - "create 't', {NAME => 'a', KEEP_DELETED_CELLS => true}, {NAME => 'b', BLOOMFILTER => 'ROWCOL'}, SPLITS => ['500']"
workloads:
  - name: app
    table: t
    clients: 4
    rate: 50/s
    key: "{pad(random(200) * 5, 3)}"
    columns: {"a:x": 8, "b:y": 8}
    mix: {put: 10, get: 6}
  - name: counter
    table: t
    rate: 25/s
    key: "{pad(random(3) * 333, 3)}n"
    mix: {increment: 4, get: 1}
  - name: loader
    table: t
    rate: 20/s
    key: "{pad(random(200) * 5, 3)}"
    columns: {"a:x": 8, "b:y": 8}
    batch: 18
timeline:
  - {at: 1s, do: "pause 'rs2', '2.4s'"}
  - {at: 2.4s, do: "disable 't'; enable 't'"}
  - {when: wal_replay_started, after: 0.01s, do: "slow_disk event_node, 200"}
