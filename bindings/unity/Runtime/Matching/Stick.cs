using UnityEngine;
#if ENABLE_INPUT_SYSTEM && LIMBER_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

namespace Limber
{
    /// <summary>The left stick, or WASD and the arrows, from whichever input system the project has on.</summary>
    static class Stick
    {
        /// <summary>X is to the right and Z ahead, at most 1 long.</summary>
        public static Vector3 Read(out bool runs)
        {
            Vector3 way = Vector3.zero;
            runs = false;
#if ENABLE_INPUT_SYSTEM && LIMBER_INPUT_SYSTEM
            Gamepad pad = Gamepad.current;
            if (pad != null)
            {
                Vector2 tilt = pad.leftStick.ReadValue();
                way = new Vector3(tilt.x, 0, tilt.y);
                runs = pad.buttonSouth.isPressed;
            }
            Keyboard keys = Keyboard.current;
            if (keys != null)
            {
                if (keys.dKey.isPressed || keys.rightArrowKey.isPressed) way.x += 1;
                if (keys.aKey.isPressed || keys.leftArrowKey.isPressed) way.x -= 1;
                if (keys.wKey.isPressed || keys.upArrowKey.isPressed) way.z += 1;
                if (keys.sKey.isPressed || keys.downArrowKey.isPressed) way.z -= 1;
                runs |= keys.leftShiftKey.isPressed;
            }
#elif ENABLE_LEGACY_INPUT_MANAGER
            way = new Vector3(Input.GetAxisRaw("Horizontal"), 0, Input.GetAxisRaw("Vertical"));
            runs = Input.GetKey(KeyCode.LeftShift) || Input.GetKey(KeyCode.JoystickButton0);
#endif
            return Vector3.ClampMagnitude(way, 1);
        }
    }
}
