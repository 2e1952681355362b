"""A network camera on loopback, which serves Motion JPEG as phones' camera apps do."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server
        self.send_response(200 if camera.online else 503)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while camera.online:
                picture = camera.picture[..., ::-1].copy()
                picture[:2, camera.sent % picture.shape[1]] = 255  # a sensor's noise
                jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                camera.sent += 1
                time.sleep(0.025)

    def log_message(self, *_):
        pass


@contextmanager
def camera_on_loopback(picture):
    """Set its `picture` to change the view, and its `online` to drop the stream."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as camera:
        camera.picture, camera.online, camera.sent = picture, True, 0
        camera.url = f"http://127.0.0.1:{camera.server_port}/video"
        threading.Thread(target=camera.serve_forever, daemon=True).start()
        try:
            yield camera
        finally:
            camera.online = False
            camera.shutdown()
