//go:build !invariants

package engine

func (r *run) checkInvariants() {}
