# The master retries an old write to meta after a merge has deleted that row and meta has been compacted.
seed: 42085
duration: 6.3s
cluster: {masters: 2, coordinators: 3, profile: classroom}
config:
  zookeeper.session.timeout: 0.6s
  hbase.table.sanity.checks: false
  hbase.hregion.memstore.flush.size: 6k
  hbase.lease.recovery.first.pause: 50ms
  hbase.master.wait.on.regionservers.timeout: 500ms
  hbase.assignment.dispatch.wait.msec: 30ms
  hbase.procedure.remote.dispatcher.delay.msec: 5ms
  hbase.zookeeper.property.tickTime: 100ms
  dfs.heartbeat.interval: 200ms
setup:
  - "create 't', {NAME => 'a', BLOCKSIZE => 128}, SPLITS => ['300', '600']"
timeline:
  - {at: 2.172s, do: "partition [server_of('t', '877')], ['zk1', 'zk2', 'zk3', 'master1', 'master2']; sleep '0.6s'; heal"}
  - {at: 2.7s, do: "merge_region locate_region('t', '0').getRegion.getEncodedName, locate_region('t', get_splits('t').first).getRegion.getEncodedName"}
  - {at: 3.8s, do: "partition [active_master], ['zk1', 'zk2', 'zk3']"}
  - {when: servers_awaited, do: "restart server_of('t', '429')"}
