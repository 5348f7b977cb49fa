# A tenth of a very large cluster crashes under load.
name: {en: Two hundred servers, zh: 两百台服务器}
duration: 60s
cluster: {servers: 200, masters: 2, coordinators: 3, profile: classroom}
setup: |
  create 'events', 'cf', {NUMREGIONS => 20000, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: clicks
    clients: 400
    rate: 10000/s
    mix: {put: 80, get: 15, scan: 5}
    fields: {user: "uniform(1, 1000000)"}
    key: "{hex(crc32(user), 8)}_{seq}"
timeline:
  - {at: 20s, do: "(1..20).each { |n| crash \"rs#{n * 10}\" }"}
expect:
  - lost_writes == 0
  - count(recovery_finished) == 20
variants:
  one-by-one:
    timeline: [{at: 5s, do: "(1..20).each { |n| crash \"rs#{n * 10}\"; sleep 2 }"}]
