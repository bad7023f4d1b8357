#pragma once

#include <string>
#include <vector>

namespace limber::fuzz {

std::vector<std::string> bvh_seeds();
std::vector<std::string> collada_seeds();
std::vector<std::string> fbx_seeds();
std::vector<std::string> gltf_seeds();
std::vector<std::string> motion_seeds();
std::vector<std::string> recording_seeds();
std::vector<std::string> csv_seeds();
std::vector<std::string> osc_seeds();

}  // namespace limber::fuzz
