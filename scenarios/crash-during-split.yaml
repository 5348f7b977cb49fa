name: {en: A crash at each step of a split, zh: 分裂的每一步都崩溃一次}
description:
  en: The master dies at every step of one split, and then a region server at every step of seven more. Each time the table is left with the parent or with both daughters, and with all its rows.
  zh: 先让 Master 在一次分裂的每一步都崩溃，再让 RegionServer 在另外七次分裂的各个步骤崩溃。每一次，表里要么是父 Region，要么是两个子 Region，数据一行不少。
topic: splits
view: timeline
duration: 90s
cluster: {servers: 3, masters: 2, profile: classroom}
config:
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'orders', 'f'
  move '1588230740', 'rs1'    # the region of hbase:meta, so that it is in the same place on every seed
  (1..7).each do |n|
    create "t#{n}", 'f'
    put_batch "t#{n}", ('a'..'z').map { |row| [row, 'f:v', row] }
  end
workloads:
  - {name: shop, table: orders, preload: 1000, rate: 50/s, mix: {put: 50, get: 50}}
timeline:
  # Each new master reads the procedure from its store, and takes up the step that was not finished.
  - {at: 2s, mark: master-dies, do: "split 'orders', '8'"}
  - {when: procedure_step, where: {subject: orders, step: PREPARE}, do: restart event_node}
  - {when: procedure_step, where: {subject: orders, step: CLOSE_PARENT_REGION}, do: restart event_node}
  - {when: procedure_step, where: {subject: orders, step: CHECK_CLOSED_REGIONS}, do: restart event_node}
  - {when: procedure_step, where: {subject: orders, step: CREATE_DAUGHTER_REGIONS}, do: restart event_node}
  - {when: procedure_step, where: {subject: orders, step: WRITE_MAX_SEQUENCE_ID_FILE}, do: restart event_node}
  - {when: procedure_step, where: {subject: orders, step: UPDATE_META}, mark: point-of-no-return, do: restart event_node}
  - {when: procedure_step, where: {subject: orders, step: OPEN_CHILD_REGIONS}, do: restart event_node}

  # One table after another splits, and loses its server one step later than the last did.
  - at: 30s
    mark: servers-die
    do: |
      (1..7).each do |n|
        move locate_region("t#{n}", 'm').getRegion.getEncodedName, 'rs3'
        split "t#{n}", 'm' rescue puts 'the parent stays'
        sleep 4
      end
  - {when: procedure_step, where: {subject: t1, step: PREPARE}, do: "restart 'rs3'"}
  - {when: procedure_step, where: {subject: t2, step: CLOSE_PARENT_REGION}, do: "restart 'rs3'"}
  - {when: procedure_step, where: {subject: t3, step: CHECK_CLOSED_REGIONS}, do: "restart 'rs3'"}
  - {when: procedure_step, where: {subject: t4, step: CREATE_DAUGHTER_REGIONS}, do: "restart 'rs3'"}
  - {when: procedure_step, where: {subject: t5, step: WRITE_MAX_SEQUENCE_ID_FILE}, do: "restart 'rs3'"}
  - {when: procedure_step, where: {subject: t6, step: UPDATE_META}, do: "restart 'rs3'"}
  - {when: procedure_step, where: {subject: t7, step: OPEN_CHILD_REGIONS}, do: "restart 'rs3'"}

  - {at: 88s, mark: audit, do: hbck, shows: 'Status: OK'}
  - {at: 88s, do: "(1..7).each { |n| count \"t#{n}\" }", shows: '(?s)(^26 row.*){7}'}
expect:
  - count(master_elected) == 7 and regions(orders) == 2
  - count(recovery_finished) == 7
  - splits + count(procedure_failed) == 8 and regions == 8 + splits
  - lost_writes == 0
