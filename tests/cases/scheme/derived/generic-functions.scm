(import (rnrs) (clos user) (clos core))
(define-class <a> () ((v :init-keyword :v :accessor v)))
(define-class <b> (<a>) ())

;; The first method makes the generic function, and the number of arguments takes part.
(define-method f (x . more) (list 'rest (next-method?)))
(define-method f (x) (cons 'one (call-next-method)))
(define-method f ((x <integer>) y) (cons 'two (call-next-method 0 0 0)))
(print (f 1) (f 1 2) (f 'a 2))

(define-method f (x) 'replaced)
(print (f 1))

;; A procedure that had the name takes the calls that no method does.
(define-method length ((x <a>)) (v x))
(print (length (make <b> :v 7)) " " (length '(1 2)))

(define-method lonely :before ((x <a>)) (print "never"))
(print (guard (e ((assertion-violation? e) 'no-primary)) (lonely (make <a>))))

(define-method write-object ((x <a>) out) (format out "<~s>" (v x)))
(write (list (vector (make <b> :v (make <a> :v "s"))) :key ''q))
(print :key <a> (class-slots <b>))
