//go:build never

package main

// This import is never built. It keeps in go.mod all that a user's own generator needs to use avo.
import _ "github.com/mmcloughlin/avo/build"
