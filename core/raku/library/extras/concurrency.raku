# Threads, promises and supplies. They are only described, but for the locks, atomics and promises that one thread can use.

class Cancellation is unimplemented {
    describes <Mu $!cancelled Mu $!lock Positional @!async_handles>;
    lacking <BUILD cancel cancelled>;
}

class Channel does Awaitable is unimplemented {
    describes <Mu $!queue Mu $!closed_promise Mu $!closed_promise_vow int $!closed Mu $!async-notify>;
    lacking <BUILD Capture Supply* close closed elems* fail get-await-handle iterator list poll receive send>;
}

class CurrentThreadScheduler does Scheduler is unimplemented { lacking <cue handle_uncaught loads> }

class HyperSeq does ParallelSequence[Rakudo::Internals::HyperToIterator] is unimplemented {
    lacking <hyper race>;
}

class Lock {
    has $!__depth;
    from 'object::METHODS', <new>;
    lacking <condition>;

    multi method protect(Lock:D: &code) is raw { self.lock; LEAVE self.unlock; code() }
    method lock(Lock:D:) { ++$!__depth; Nil }
    method unlock(Lock:D:) { die 'Attempt to unlock mutex by thread not holding it' unless $!__depth; --$!__depth; Nil }
}

class Lock::Async {
    describes <Lock::Async::Holder $!holder>;
    lacking <lock protect-or-queue-on-recursion unlock with-lock-hidden-from-recursion-check>;

    multi method protect(Lock::Async:D: &code) is raw { code() }
}

class Lock::ConditionVariable is unimplemented { lacking <new signal signal_all wait*> }

class Promise does Awaitable {
    describes <Mu $!scheduler>;
    has Mu $!status;
    has Mu $!result;
    describes <
        int $!vow_taken Mu $!lock Mu $!cond Mu $!thens Mu $!thens-sync Mu $!dynamic_context Bool $!report-broken-if-sunk
    >;
    from 'object::METHODS', <new>;
    lacking <BUILD Supply* allof andthen anyof at get-await-handle in orelse scheduler start then vow>;
    unlisted <__settle>;

    multi method Bool(Promise:D:) { self.status != Planned }
    method status(Promise:D:) { $!status // Planned }
    multi method keep(Promise:D: Mu \result = True) { self.__settle(Kept, result) }
    multi method break(Promise:D: \cause = 'Died') { self.__settle(Broken, cause ~~ Exception ?? cause !! X::AdHoc.new(payload => cause)) }
    multi method kept(|result) { my \promise = self.new; promise.keep(|result); promise }
    multi method broken(|cause) { my \promise = self.new; promise.break(|cause); promise }
    method result(Promise:D:) {
        __not-supported('threads and concurrency, such as waiting for a promise') unless self;
        $!status == Kept ?? $!result<> !! $!result.rethrow
    }
    method cause(Promise:D:) { self.status == Broken ?? $!result !! __not-supported('the cause of a promise that is not broken') }
    method sink() { Nil }
    method __settle($status, Mu \result) {
        X::Promise::Vowed.new(promise => self, engine-message => 'Access denied to keep/break this Promise; already vowed').throw if self;
        ($!status, $!result) = $status, result;
        Nil
    }
}

class RaceSeq does ParallelSequence[Rakudo::Internals::RaceToIterator] is unimplemented {
    lacking <hyper race>;
}

role Scheduler {
    describes <Callable &!uncaught_handler>;
    lacking <handle_uncaught uncaught_handler>;

    method cue() { ... }
    method loads() { ... }
}

class Semaphore is unimplemented { lacking <acquire new release try_acquire> }

class Supplier is unimplemented {
    describes <Mu $!taplist>;
    lacking <Supply done emit quit* unsanitized-supply>;
}

class Supplier::Preserving is Supplier is unimplemented { lacking <new> }

class Supply does Awaitable is unimplemented {
    describes <Tappable $!tappable>;
    lacking <
        BUILD Capture Channel Promise Seq Supply* Tappable act batch categorize* classify* collate* comb* decode
        delayed do elems* encode first flat* from-list get-await-handle grab grep head* interval iterator*
        lines* list* live map max merge migrate min minmax new* on-close on-demand produce reduce repeated*
        reverse rotate rotor* sanitize schedule-on serial serialize share skip sort* split* squish* stable start
        tail* tap throttle* unique* wait words zip zip-latest
    >;
}

class Tap is unimplemented {
    describes <Callable &!on-close>;
    lacking <BUILD close new*>;
}

class Thread is unimplemented {
    describes <Mu $!vm_thread Bool $!app_lifetime Str $!name>;
    lacking <BUILD Numeric* Str* app_lifetime finish gist* id is-initial-thread join name run start usage yield>;
}

class ThreadPoolScheduler does Scheduler is unimplemented {
    describes <
        uint $!max_threads Lock $!state-lock ThreadPoolScheduler::Queue $!general-queue
        ThreadPoolScheduler::Queue $!timer-queue Mu $!general-workers Mu $!timer-workers Mu $!affinity-workers
        Thread $!supervisor
    >;
    lacking <cue* loads max_threads new queue usage*>;
}

role Awaitable { method get-await-handle() { ... } }

role ParallelSequence[::Joiner] does Iterable does Sequence {
    describes <
        HyperConfiguration $!configuration Rakudo::Internals::HyperWorkStage $!work-stage-head atomicint
        $!has-iterator
    >;
    lacking <BUILD configuration grep invert is-lazy iterator map serial* sink>;

    method hyper() { ... }
    method race() { ... }
}

enum PromiseStatus <Planned Kept Broken>;

sub atomic-fetch(Mu $target is rw) { $target }
sub atomic-assign(Mu $target is rw, Mu \value) { $target = value }
sub atomic-fetch-inc($target is rw) { $target++ }
sub atomic-fetch-dec($target is rw) { $target-- }
sub atomic-inc-fetch($target is rw) { ++$target }
sub atomic-dec-fetch($target is rw) { --$target }
sub atomic-fetch-add($target is rw, \amount) { ($target += amount) - amount }
sub atomic-fetch-sub($target is rw, \amount) { ($target -= amount) + amount }
sub atomic-add-fetch($target is rw, \amount) { $target += amount }
sub atomic-sub-fetch($target is rw, \amount) { $target -= amount }
sub prefix:<⚛>(Mu $target is rw) { $target }
sub infix:<⚛=>(Mu $target is rw, Mu \value) { $target = value }
sub infix:<⚛+=>($target is rw, \amount) { $target += amount }
sub infix:<⚛-=>($target is rw, \amount) { $target -= amount }
sub prefix:<++⚛>($target is rw) { ++$target }
sub prefix:<--⚛>($target is rw) { --$target }
sub postfix:<⚛++>($target is rw) { $target++ }
sub postfix:<⚛-->($target is rw) { $target-- }
sub full-barrier() { Nil }
multi cas(Mu $target is rw, &change) { $target = change($target<>) }

multi cas(Mu $target is rw, Mu \expected, Mu \value) {
    my \seen = $target<>;
    $target = value if seen =:= expected<>;
    seen
}

sub await(*@promises) { @promises == 1 ?? @promises[0].result !! @promises.map(*.result).List }
