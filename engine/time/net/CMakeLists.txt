tickwork_module(net USES timeline transport PRIVATE_USES hash)

# The long run of the simulated matches, which `./dev net matches` builds optimised.
tickwork_program(net_matches SOURCES test/support/net_matches.cpp USES net)
tickwork_link_simulation_whole(net_matches)
set_target_properties(net_matches PROPERTIES EXCLUDE_FROM_ALL ON)
