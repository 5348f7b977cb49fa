# The truncation is ordered while the table is still online, and empties it later.
seed: 3073
duration: 0.5s
cluster: {profile: classroom}
setup:
  - "create 't', {NAME => 'a', KEEP_DELETED_CELLS => true}, SPLITS => ['500']"
workloads:
  - name: app
    table: t
    rate: 50/s
    key: "{pad(random(200) * 5, 3)}"
    mix: {put: 10}
timeline:
  - {at: 0.424s, do: "disable 't'; enable 't'", may_fail: true}
  - {at: 0.5s, do: "truncate_preserve 't'"}
