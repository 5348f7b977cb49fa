# With two datanodes down the WAL has one replica, so one power loss may take SYNC_WAL's writes.
seed: 626
duration: 4.5s
cluster: {profile: classroom}
config:
  zookeeper.session.timeout: 0.7s
  hbase.procedure.remote.dispatcher.delay.msec: 5ms
  hbase.zookeeper.property.tickTime: 100ms
  regionlab.cost.procedure.step: 5ms
  regionlab.cost.process.start: 50ms
setup:
  - "create 't', 'a', 'b', SPLITS => ['300', '600']"
workloads:
  - name: app
    table: t
    rate: 30/s
    key: "{pad(random(4) * 250, 3)}"
    mix: {put: 10}
timeline:
  - {at: 3.1s, do: "crash 'dn2'"}
  - {at: 3.6s, do: "crash 'dn3'; sleep '0.35s'; restart 'dn3'"}
  - {at: 3.8s, do: "crash server_of('t', '693')"}
  - {when: wal_split_started, do: "power_off event_node"}
