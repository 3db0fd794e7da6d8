package builds

import (
	"slices"
	"testing"
)

func TestContendersAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]Contender{
		" tables , GCFLAGS = -N -l\r\n":  {Name: "tables,gcflags=-N -l", Subject: "tables", GCFlags: "-N -l"},
		"meet,tags=purego,b,pgo=on":      {Name: "meet,tags=purego,b,pgo=on", Subject: "meet", Tags: "purego,b", PGO: "on"},
		"x,gcflags=-d=a=1,b=2,rev=a/b~1": {Name: "x,gcflags=-d=a=1,b=2,rev=a/b~1", Subject: "x", GCFlags: "-d=a=1,b=2", Rev: "a/b~1"},
		"D/a=1,b=2,rev=:/fix":            {Name: "D/a=1,b=2,rev=:/fix", Subject: "D/a=1,b=2", Rev: ":/fix"},
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "a,b", "a,", "a,pgo", "a,tags=x,pgo", "a,pgo=yes", "a,goamd64=v9", "a,rev=", "a,rev=x,rev=y", "a,cc=gcc", "a,tags=x;y", "a,gcflags=B", "a,rev=x\ny"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestCompilerFlagsReachTheWholeModule(t *testing.T) {
	for flags, want := range map[string]string{"-B -l": "-gcflags=m/...=-B -l", "all=-B": "-gcflags=all=-B"} {
		if got := (Contender{GCFlags: flags}).arguments("m/..."); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q", flags, got)
		}
	}
}
