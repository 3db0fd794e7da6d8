// Package recursive is the bottom rung: the textbook answer to Baekjoon problem 9663.
//
// One array holds each row's column. The search tries a row's columns from
// left to right, and promising compares each try with every earlier queen.
//
// It is slow on purpose and is never tuned, because every other rung is
// measured against it. More than half of its time goes into promising, and
// nine in ten of the squares that it tries turn out to be attacked.
//
//nqueens:show variants/recursive complete promising search
package recursive
