/* Thrust's containers. */
#pragma once
#include <initializer_list>
#include <warplint/thrust/iterators.h>

namespace thrust {
template <class T> struct device_allocator {
    typedef T value_type, &reference;
    typedef const T &const_reference;
    typedef device_ptr<T> pointer;
    typedef device_ptr<const T> const_pointer;
    typedef size_t size_type;
    typedef ptrdiff_t difference_type;
    pointer allocate(size_t);
    void deallocate(pointer, size_t);
};
template <class T> struct device_malloc_allocator : device_allocator<T> {};

#define __WL_THRUST_VECTOR(name, Pointer, ConstPointer) \
    template <class T, class Allocator = void> struct __WL_INEXACT name { \
        typedef T value_type, &reference; \
        typedef const T &const_reference; \
        typedef size_t size_type; \
        typedef ptrdiff_t difference_type; \
        typedef Pointer pointer, iterator; \
        typedef ConstPointer const_pointer, const_iterator; \
        name(); \
        explicit name(size_t); \
        name(size_t, const T &); \
        name(std::initializer_list<T>); \
        template <class It, class = iterator_value_t<It>> name(It, It); \
        template <class Other, class = typename Other::size_type> name(const Other &); \
        size_t size() const, capacity() const, max_size() const; \
        bool empty() const; \
        iterator begin(), end(), data(), erase(const_iterator), \
            erase(const_iterator, const_iterator); \
        const_iterator begin() const, end() const, data() const, cbegin() const, cend() const; \
        reverse_iterator<iterator> rbegin() const, rend() const; \
        T &operator[](size_t), &front(), &back(); \
        const T &operator[](size_t) const, &front() const, &back() const; \
        void resize(size_t), resize(size_t, const T &), reserve(size_t), clear(), shrink_to_fit(), \
            push_back(const T &), pop_back(), swap(name &); \
        template <class... A> void assign(A...); \
        template <class... A> iterator insert(const_iterator, A...); \
        template <class Other> bool operator==(const Other &) const; \
        template <class Other> bool operator!=(const Other &) const; \
    };
__WL_THRUST_VECTOR(host_vector, __add_pointer(T), __add_pointer(const T))
__WL_THRUST_VECTOR(device_vector, device_ptr<T>, device_ptr<const T>)
__WL_THRUST_VECTOR(universal_vector, device_ptr<T>, device_ptr<const T>)
}
