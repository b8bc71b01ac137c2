#include <tickwork/window/frontend.hpp>

int main(int argc, char** argv) { return tw::run_player(argc, argv, &tw::window_frontend()); }
