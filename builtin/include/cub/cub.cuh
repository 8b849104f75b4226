/* CUB. Each of its headers leads here. */
#pragma once
#include <iostream>
#include <tuple>
#include <warplint/cub/block.h>
#include <warplint/cub/device.h>
#include <warplint/cub/warp.h>
