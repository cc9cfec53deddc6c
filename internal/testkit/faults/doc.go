// Package faults holds the tests that kill, pause, starve and damage the real binary.
// In each, no acknowledged command may be lost or applied twice, and nothing wrong may be served in silence.
package faults
