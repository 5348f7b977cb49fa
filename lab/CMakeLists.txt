add_layer(lab . regionlab_server regionlab_master)
