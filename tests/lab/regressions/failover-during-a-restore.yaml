# The client gives up during the restore, and healing has to enable the table.
seed: 1589
duration: 2.1s
cluster: {profile: classroom}
config:
  hbase.procedure.remote.dispatcher.delay.msec: 5ms
  hbase.client.retries.number: 4
  regionlab.cost.procedure.step: 1ms
setup:
  - "create 'u', 'a', SPLITS => ['500']"
workloads:
  - name: counter
    table: u
    rate: 25/s
    key: "{pad(random(3) * 333, 3)}n"
    mix: {increment: 4}
timeline:
  - {at: 1.4s, do: "snapshot 'u', 's5'; sleep 0.5; disable 'u'; restore_snapshot 's5'; enable 'u'", may_fail: true}
  - {when: procedure_step, where: {procedure: RestoreSnapshotProcedure, step: UPDATE_META}, do: "crash active_master"}
