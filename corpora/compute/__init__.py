"""Threads, memory, the cluster, and how kernels are compiled."""
