/* The names of the tensor operations that give a tensor. */
#pragma once

#define __WL_TENSOR_OPERATIONS(X) \
    X(abs) X(acos) X(add) X(addcdiv) X(addcmul) X(addmm) X(all) X(amax) X(amin) X(any) X(argmax) \
    X(argmin) X(argsort) X(as_strided) X(asin) X(atan) X(atan2) X(baddbmm) X(bincount) \
    X(bitwise_and) X(bitwise_not) X(bitwise_or) X(bitwise_xor) X(bmm) X(broadcast_to) X(ceil) \
    X(clamp) X(clamp_max) X(clamp_min) X(clip) X(clone) X(conj) X(cos) X(cosh) X(count_nonzero) \
    X(cross) X(cumprod) X(cumsum) X(detach) X(diag) X(diagonal) X(div) X(divide) X(dot) X(eq) \
    X(erf) X(exp) X(exp2) X(expm1) X(flatten) X(flip) X(floor) X(floor_divide) X(fmod) X(gather) \
    X(ge) X(gt) X(index) X(index_add) X(index_copy) X(index_fill) X(index_put) X(index_select) \
    X(inverse) X(isclose) X(isfinite) X(isinf) X(isnan) X(le) X(lerp) X(log) X(log10) X(log1p) \
    X(log2) X(log_softmax) X(logical_and) X(logical_not) X(logical_or) X(logsumexp) X(lt) \
    X(masked_fill) X(masked_scatter) X(masked_select) X(matmul) X(mean) X(mm) X(movedim) X(mul) \
    X(multinomial) X(multiply) X(mv) X(nan_to_num) X(narrow) X(ne) X(neg) X(nonzero) X(norm) \
    X(outer) X(permute) X(pow) X(prod) X(ravel) X(reciprocal) X(relu) X(remainder) \
    X(repeat_interleave) X(reshape) X(roll) X(round) X(rsqrt) X(scatter) X(scatter_add) \
    X(scatter_reduce) X(select) X(sigmoid) X(sign) X(sin) X(sinh) X(slice) X(softmax) X(sqrt) \
    X(square) X(squeeze) X(sub) X(subtract) X(sum) X(swapaxes) X(t) X(take) X(take_along_dim) \
    X(tan) X(tanh) X(tile) X(trace) X(transpose) X(tril) X(triu) X(true_divide) X(trunc) \
    X(unflatten) X(unsqueeze) X(var) X(where)

#define __WL_TENSOR_METHODS(X) \
    X(abs_) X(add_) X(addcdiv_) X(addcmul_) X(addmm_) X(as_strided_) X(baddbmm_) X(bernoulli_) \
    X(bitwise_and_) X(bitwise_or_) X(ceil_) X(clamp_) X(clamp_max_) X(clamp_min_) X(coalesce) \
    X(col_indices) X(contiguous) X(copy_) X(cpu) X(crow_indices) X(cuda) X(cumsum_) X(detach_) \
    X(div_) X(exp_) X(expand) X(expand_as) X(fill_) X(floor_) X(grad) X(index_add_) X(index_copy_) \
    X(index_fill_) X(index_put_) X(indices) X(log_) X(masked_fill_) X(masked_scatter_) X(mul_) \
    X(mutable_grad) X(neg_) X(new_empty) X(new_empty_strided) X(new_full) X(new_ones) X(new_zeros) \
    X(normal_) X(pin_memory) X(pow_) X(random_) X(reciprocal_) X(record_stream) X(relu_) X(repeat) \
    X(requires_grad_) X(reshape_as) X(resize_) X(resize_as_) X(round_) X(rsqrt_) X(scatter_) \
    X(scatter_add_) X(set_) X(set_requires_grad) X(sigmoid_) X(sqrt_) X(squeeze_) X(sub_) X(tanh_) \
    X(to) X(toType) X(to_dense) X(to_sparse) X(transpose_) X(tril_) X(triu_) X(type_as) X(unfold) \
    X(uniform_) X(unsqueeze_) X(values) X(view) X(view_as) X(zero_)

#define __WL_TENSOR_FUNCTIONS(X) \
    X(add_out) X(addmm_out) X(arange) X(baddbmm_out) X(bmm_out) X(bucketize) X(cat) X(cat_out) \
    X(complex) X(concat) X(constant_pad_nd) X(conv1d) X(conv2d) X(conv3d) X(cumsum_out) X(dropout) \
    X(einsum) X(embedding) X(empty) X(empty_like) X(empty_strided) X(eye) X(from_blob) X(full) \
    X(full_like) X(gelu) X(hstack) X(imag) X(index_select_out) X(layer_norm) X(linear) X(linspace) \
    X(matmul_out) X(maximum) X(minimum) X(mm_out) X(mul_out) X(one_hot) X(ones) X(ones_like) \
    X(pad) X(rand) X(rand_like) X(randint) X(randint_like) X(randn) X(randn_like) X(randperm) \
    X(real) X(scalar_tensor) X(searchsorted) X(silu) X(sparse_coo_tensor) X(stack) X(sum_out) \
    X(tensor) X(view_as_complex) X(view_as_real) X(vstack) X(zeros) X(zeros_like)
