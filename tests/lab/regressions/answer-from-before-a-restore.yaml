# A write from before the restore is acknowledged after it, and is rightly gone.
seed: 6315
duration: 5s
cluster: {servers: 5, masters: 2, profile: classroom}
config:
  hbase.hregion.preclose.flush.size: 1k
  dfs.heartbeat.interval: 200ms
  dfs.namenode.heartbeat.recheck-interval: 200ms
  dfs.client.socket-timeout: 1s
setup:
  - "create 't', 'a', 'b', DURABILITY => 'FSYNC_WAL'"
workloads:
  - name: app
    table: t
    rate: 60/s
    key: "{pad(random(4) * 250, 3)}"
    columns: {"a:x": 150, "b:y": 8}
    mix: {put: 10, scan: 1}
timeline:
  - {at: 1.5s, do: "partition ['dn2', 'master2'], ['dn4', 'rs2', 'dn5', 'dn1', 'zk1', 'dn3', 'rs4', 'rs3', 'rs5', 'master1', 'rs1']"}
  - {at: 1.7s, do: "snapshot 't', 's3'; sleep 0.5; disable 't'; restore_snapshot 's3'; enable 't'"}
  - {at: 3.5s, do: "partition_one_way server_of('t', '0'), 'app'"}
  - {when: procedure_step, where: {procedure: RestoreSnapshotProcedure, step: TAKE_FAIL_SAFE_SNAPSHOT}, do: "partition [active_master], ['zk1']; sleep '0.55s'; heal"}
  - {when: region_opening, do: "crash event_node"}
