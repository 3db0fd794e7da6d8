//go:build !linux

package worker

func readThread() thread { return thread{} }
