package isa

import (
	"reflect"
	"strings"

	"golang.org/x/sys/cpu"
)

// AMD64 returns the set of a rung that needs amd64, with some features. They
// are named like the fields of cpu.X86 without "Has", as in AMD64("AVX2", "BMI2").
func AMD64(features ...string) *Set { return declare("amd64", cpu.X86, features) }

// ARM64 is like AMD64, with the fields of cpu.ARM64.
func ARM64(features ...string) *Set { return declare("arm64", cpu.ARM64, features) }

func declare(arch string, flags any, names []string) *Set {
	set := &Set{Name: strings.Join(names, " and "), Arch: arch}
	for _, name := range names {
		flag := reflect.ValueOf(flags).FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, "Has"+name) })
		if !flag.IsValid() {
			name += ": golang.org/x/sys/cpu knows no such feature of " + arch
		}
		set.Features = append(set.Features, Feature{Name: name, Present: flag.IsValid() && flag.Bool()})
	}
	return set
}
