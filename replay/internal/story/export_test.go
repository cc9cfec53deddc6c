package story

// WriteCounting is Write, and also returns the sentence patterns that a session had to use twice.
var WriteCounting = write
