package inspection

// A perfEvent is something that Linux can count, in the terms of perf_event_open(2).
// Other systems offer a program no counters, and most virtual machines have none.
type perfEvent struct {
	kind   uint32
	config uint64
	// optional says that a CPU may lack it. Its count is then 0.
	optional bool
}

// hardware is the kind of event that the CPU counts. The numbers are fixed by Linux's interface.
const hardware = 0

// cpuEvents are instructions, branches and mispredictions, in the order of type event. Some Arm cores count no branches.
var cpuEvents = []perfEvent{{hardware, 1, false}, {hardware, 4, true}, {hardware, 5, false}}
