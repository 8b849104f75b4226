#include "kernels.cuh"
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cuda/barrier>

using WarpSum = cub::WarpReduce<float>;
using WarpScan = cub::WarpScan<float>;
using BlockSum = cub::BlockReduce<float, 256>;
using OneWarpSum = cub::BlockReduce<float, 32>;
using TwoWarpSum = cub::BlockReduce<float, 64>;
using BlockScan = cub::BlockScan<int, 128>;
using DirectLoad = cub::BlockLoad<float, 128, 4>;

KERNEL(warp_sum) { __shared__ WarpSum::TempStorage s[8]; p[TID] = WarpSum(s[TID / 32]).Sum(p[TID]); } // shared 0, frame 0
KERNEL(warp_scan) { __shared__ WarpScan::TempStorage s[8]; WarpScan(s[TID / 32]).InclusiveSum(p[TID], p[TID]); } // shared 0, frame 0
KERNEL(block_sum) { __shared__ BlockSum::TempStorage s; p[TID] = BlockSum(s).Sum(p[TID]); } // shared 44, frame 0
KERNEL(block_sum_of_one_warp) { __shared__ OneWarpSum::TempStorage s; p[TID] = OneWarpSum(s).Sum(p[TID]); } // shared 12, frame 0
KERNEL(block_sum_of_two_warps) { __shared__ TwoWarpSum::TempStorage s; p[TID] = TwoWarpSum(s).Sum(p[TID]); } // shared 16, frame 0
KERNEL(block_scan) { __shared__ BlockScan::TempStorage s; BlockScan(s).InclusiveSum(q[TID], q[TID]); } // shared 672, frame 0
KERNEL(direct_load) { __shared__ DirectLoad::TempStorage s; float a[4]; DirectLoad(s).Load(p, a); p[TID] = a[0] + a[3]; } // shared 0, frame 0
KERNEL(block_barrier) { __shared__ cuda::barrier<cuda::thread_scope_block> b; if (!TID) init(&b, j); __syncthreads(); b.arrive_and_wait(); } // shared 8, frame 0

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
KERNEL(tile_of_two_warps) { __shared__ cg::block_tile_memory<256> s; p[TID] = cg::reduce(cg::tiled_partition<64>(cg::this_thread_block(s)), p[TID], cg::plus<float>()); } // shared 0, frame 0
