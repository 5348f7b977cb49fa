# A simulated day, with a journal of hundreds of thousands of events and a long console.
name: {en: A long day, zh: 漫长的一天}
duration: 24h
cluster: {servers: 3, profile: classroom}
setup: |
  create 'events', {NAME => 'cf', TTL => 600}, {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads:
  - {name: clicks, rate: 2/s, value_size: 10}
timeline:
  - {every: 5s, do: "flush 'events'", may_fail: true}
  - {at: 85993s, do: "crash 'rs2'"}
