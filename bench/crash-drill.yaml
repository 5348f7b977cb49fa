# From nothing to a finished crash drill: 3,000 puts with a flush among them, a crash, the recovery, and a count.
name: Crash drill
duration: 30s
cluster: {servers: 3, masters: 1, coordinators: 1, profile: production}
config:
  zookeeper.session.timeout: 6000
setup: |
  create 'drill', 'f'
  2000.times { |i| put 'drill', format('row%07d', i), 'f:q', 'v' * 100 }
  flush 'drill'
  (2000...3000).each { |i| put 'drill', format('row%07d', i), 'f:q', 'v' * 100 }
timeline:
  - {at: 0s, do: "crash server_of('drill', 'row0000000')"}
  - {at: 1s, do: "count 'drill'", shows: '3000 row'}
expect:
  - wal_edits_replayed == 1000
  - lost_writes == 0
