#include <tickwork/player/player.hpp>

int main(int argc, char** argv) { return tw::run_player(argc, argv); }
