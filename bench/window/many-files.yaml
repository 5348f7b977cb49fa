# One region with fifty families, of which one has five hundred store files.
name: {en: Many files, zh: 大量文件}
duration: 20s
cluster: {servers: 3, profile: classroom}
config: {hbase.hstore.blockingStoreFiles: 10000}
setup: |
  create 'events', (1..50).map { |n| "f#{n}" }, {COMPACTION_ENABLED => false}
  (1..500).each do |n|
    put 'events', '0', "f#{n % 50 + 1}:q", n.to_s
    put 'events', '0', "f1:q#{n}", n.to_s
    flush 'events'
  end
workloads:
  - {name: clicks, rate: 200/s, mix: {put: 80, get: 20}}
timeline:
  - {at: 1s, do: "crash server_of('events', '0')"}
