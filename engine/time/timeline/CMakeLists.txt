tickwork_module(timeline USES state input content files json
                PRIVATE_USES encoding migration random_play TEST_USES migration random_play)
