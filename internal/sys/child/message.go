package child

import (
	"bytes"
	"encoding/json"
	"io"
)

// Mark starts a message, which is the rest of that line, as JSON. A program of our own sends
// messages down a pipe that other people's code in it may print to as well. So the parent
// sees both in their true order, and never takes a print for a message.
const Mark = "\x00nqueens "

// Send writes one message, in a single write.
func Send(w io.Writer, message any) error {
	text, err := json.Marshal(message)
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, Mark+string(text)+"\n")
	return err
}

// An Inbox sorts what is written to it into messages of type M, and prints.
// Give it to a Command as Stdout, Stderr or both, and call Flush after the end.
type Inbox[M any] struct {
	OnMessage func(M)
	// OnPrint is given a line at a time, or the part of one that came before a message.
	OnPrint func(string)
	unread  []byte // a line that is not complete
}

func (in *Inbox[M]) Write(text []byte) (int, error) {
	const longestPrint, longestMessage = 64 << 10, 256 << 20
	for part := range bytes.Lines(text) {
		in.unread = append(in.unread, part...)
		isLongPrint := len(in.unread) > longestPrint && bytes.IndexByte(in.unread, Mark[0]) < 0
		if part[len(part)-1] == '\n' || isLongPrint || len(in.unread) > longestMessage {
			in.Flush()
		}
	}
	return len(text), nil
}

// Flush takes what has been written as a whole line.
func (in *Inbox[M]) Flush() {
	line := in.unread
	in.unread = in.unread[:0]
	var message M
	printed, text, marked := bytes.Cut(line, []byte(Mark))
	isMessage := marked && json.Unmarshal(text, &message) == nil
	if !isMessage {
		printed = line
	}
	if len(printed) > 0 {
		in.OnPrint(string(printed))
	}
	if isMessage {
		in.OnMessage(message)
	}
}
