/* The names of the tensor operations that give a tensor. */
#pragma once

#define __WL_TENSOR_OPERATIONS(X) \
    X(abs) X(add) X(addmm) X(all) X(amax) X(amin) X(any) X(argmax) X(argmin) X(argsort) \
    X(as_strided) X(bincount) X(bmm) X(ceil) X(clamp) X(clamp_max) X(clamp_min) X(clone) X(cos) \
    X(cumprod) X(cumsum) X(detach) X(div) X(dot) X(eq) X(exp) X(flatten) X(flip) X(floor) \
    X(gather) X(ge) X(gt) X(index) X(index_select) X(isfinite) X(isinf) X(isnan) X(le) X(log) \
    X(log_softmax) X(lt) X(masked_fill) X(masked_select) X(matmul) X(mean) X(mm) X(mul) X(narrow) \
    X(ne) X(neg) X(nonzero) X(norm) X(permute) X(pow) X(prod) X(reciprocal) X(relu) \
    X(repeat_interleave) X(reshape) X(roll) X(round) X(rsqrt) X(scatter) X(scatter_add) X(select) \
    X(sigmoid) X(sin) X(slice) X(softmax) X(sqrt) X(square) X(squeeze) X(sub) X(sum) X(t) X(tanh) \
    X(transpose) X(tril) X(triu) X(unsqueeze) X(var) X(where)

#define __WL_TENSOR_METHODS(X) \
    X(add_) X(addmm_) X(clamp_) X(contiguous) X(copy_) X(cpu) X(cuda) X(div_) X(expand) \
    X(expand_as) X(fill_) X(grad) X(index_add_) X(index_copy_) X(index_fill_) X(index_put_) \
    X(masked_fill_) X(mul_) X(new_empty) X(new_full) X(new_ones) X(new_zeros) X(normal_) \
    X(pin_memory) X(record_stream) X(repeat) X(requires_grad_) X(reshape_as) X(resize_) \
    X(resize_as_) X(scatter_) X(scatter_add_) X(set_requires_grad) X(squeeze_) X(sub_) X(to) \
    X(toType) X(transpose_) X(type_as) X(uniform_) X(unsqueeze_) X(view) X(view_as) X(zero_)

#define __WL_TENSOR_FUNCTIONS(X) \
    X(addmm_out) X(arange) X(bmm_out) X(cat) X(constant_pad_nd) X(einsum) X(empty) X(empty_like) \
    X(empty_strided) X(eye) X(from_blob) X(full) X(full_like) X(linear) X(linspace) X(matmul_out) \
    X(maximum) X(minimum) X(mm_out) X(ones) X(ones_like) X(rand) X(rand_like) X(randint) X(randn) \
    X(randn_like) X(randperm) X(scalar_tensor) X(stack) X(sum_out) X(tensor) X(view_as_complex) \
    X(view_as_real) X(zeros) X(zeros_like) X(cumsum_out)
