cmake_minimum_required(VERSION 3.25)
project(plugin LANGUAGES CXX)

find_package(hedgerow REQUIRED HINTS [[PACKAGE_FOLDER]])
hedgerow_add_plugin(my_game game.cpp)
