// Cooperative groups, WMMA and libcu++.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda/atomic>
#include <cuda/pipeline>
#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <mma.h>

namespace cg = cooperative_groups;
using namespace nvcuda;

__device__ int count(cg::thread_group group)
{
    cg::sync(group);
    return group.size();
}

__global__ void groups(float *data, int *total)
{
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto quad = cg::tiled_partition<4>(warp);
    static_assert(decltype(quad)::size() == 4, "");
    data[cg::this_grid().thread_rank()] = cg::reduce(warp, data[0], cg::plus<float>()) +
                                          quad.shfl_down(1.f, 1) + warp.meta_group_rank();
    *total = count(cg::binary_partition(warp, true)) + count(cg::tiled_partition(block, 8));
    cg::this_grid().sync();
    *cg::this_cluster().map_shared_rank(data, 1) = FLT_MAX;
}

__global__ void matrices(const half *a, float *c)
{
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(sum, 0);
    wmma::load_matrix_sync(left, a, 16);
    wmma::mma_sync(sum, left, right, sum);
    sum.x[sum.num_elements - 1] *= 2;
    wmma::store_matrix_sync(c, sum, 16, wmma::mem_row_major);
}

__global__ void copies(float *data, int *total)
{
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope::thread_scope_block, 2> state;
    __shared__ float tile[32];
    auto block = cg::this_thread_block();
    init(&barrier, block.size());
    auto pipeline = cuda::make_pipeline(block, &state, cuda::pipeline_role::producer);
    cuda::memcpy_async(block, tile, data, cuda::aligned_size_t<16>(128), pipeline);
    barrier.wait(barrier.arrive());
    cg::memcpy_async(block, tile, data, sizeof tile);

    cuda::atomic_ref<int, cuda::thread_scope_device>(*total).fetch_add(1, cuda::memory_order_relaxed);
    cuda::std::array<cuda::std::uint32_t, 2> pair = {1, 2};
    cuda::std::complex<float> z(pair[0], cuda::std::numeric_limits<float>::max());
    data[0] = cuda::std::abs(z * z) + cuda::std::max(cuda::std::sqrt(2.f), 1.f);
}
