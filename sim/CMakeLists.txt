add_layer(sim . regionlab_base)
