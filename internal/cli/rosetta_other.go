//go:build !darwin

package cli

func underRosetta() bool { return false }
