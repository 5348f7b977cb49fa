name: {en: Minor and major compactions, zh: Minor 与 Major Compaction}
description:
  en: A minor compaction merges files of like size. If it leaves one out, it must keep delete markers, for that file may hold the row. A major one rewrites all, and drops them.
  zh: Minor Compaction 合并大小相近的文件。只要有文件没被选中，它就必须保留删除标记，因为那个文件里可能还有被删的行。Major Compaction 重写全部文件，标记随之清除。
topic: compactions
view: store
duration: 52s
cluster: {servers: 3, profile: classroom}
config:
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'orders', 'f', {SPLIT_ENABLED => false}
workloads:
  - name: shop
    preload: 11000   # the old rows
    rate: 300/s
    during: ..40s
    mix: {put: 70, delete: 20, get: 10}
    value_size: 1000
timeline:
  - {when: compaction_started, where: {kind: minor}, mark: first-minor}
  - {when: compaction_finished, where: {kind: minor}, mark: markers-kept}
  - {at: 41s, do: "flush 'orders'"}
  - {at: 43s, mark: major, do: "major_compact 'orders'"}
  - {when: compaction_finished, where: {kind: major}, mark: markers-dropped}
  - {at: 51s, mark: one-file, do: "store_files 'orders'", shows: '^1 file'}
expect:
  # A minor one that happens to take every file drops markers too. Its kind is minor_of_all_files.
  - count(compaction_finished, kind == minor) >= 2
  - sum(compaction_finished.markers, kind == minor) == 0
  - sum(compaction_finished.markers, kind == major) > 0
  - store_files(..43s) > 1 and store_files == 1
  - disk_bytes < disk_bytes(..43s)
  # The price: every byte was written more than once.
  - compacted_bytes > flushed_bytes
