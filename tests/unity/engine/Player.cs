using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    /// <summary>Unity's frame: Start, Update, the Animators, LateUpdate, then the cameras.</summary>
    static class Player
    {
        public static readonly List<GameObject> Objects = new List<GameObject>();
        public static readonly List<Object> Doomed = new List<Object>();
        public static readonly List<MonoBehaviour> Newcomers = new List<MonoBehaviour>();
        public static readonly List<Animator> Animators = new List<Animator>();
        public static readonly List<Camera> Cameras = new List<Camera>();
        static MonoBehaviour[] scripts = new MonoBehaviour[0];

        public static void Step(float seconds)
        {
            Time.Pass(seconds);
            Rendering.AsyncGPUReadback.Deliver();
            if (Newcomers.Count > 0) scripts = scripts.Concat(Newcomers).OrderBy(script => script.order).ToArray();
            Newcomers.Clear();
            foreach (MonoBehaviour script in scripts)
            {
                if (!script.isActiveAndEnabled) continue;
                script.start?.Invoke();
                script.start = null;
                script.update?.Invoke();
            }
            foreach (Animator animator in Animators)
            {
                if (animator.isActiveAndEnabled) animator.runtimeAnimatorController?.play(animator);
            }
            foreach (MonoBehaviour script in scripts)
            {
                if (script.isActiveAndEnabled) script.lateUpdate?.Invoke();
            }
            foreach (Camera camera in Cameras)
            {
                if (camera.isActiveAndEnabled) camera.Draw();
            }
            for (int index = 0; index < Doomed.Count; ++index) Object.DestroyImmediate(Doomed[index]);
            Doomed.Clear();
        }

        public static void UnloadScene()
        {
            foreach (GameObject each in Objects) Object.DestroyImmediate(each);
            Objects.Clear();
            Physics.Boxes.Clear();
            Input.Held.Clear();
        }
    }

    public class Time
    {
        public static int frameCount { get; private set; }
        public static float deltaTime { get; private set; }
        public static double timeAsDouble { get; private set; }
        public static float time => (float)timeAsDouble;
        public static float unscaledDeltaTime => deltaTime;
        public static double unscaledTimeAsDouble => timeAsDouble;

        internal static void Pass(float seconds)
        {
            ++frameCount;
            deltaTime = seconds;
            timeAsDouble += seconds;
        }
    }

    public class Application
    {
        public static string streamingAssetsPath => "Assets/StreamingAssets";
    }

    public class Debug
    {
        internal static readonly List<string> Faults = new List<string>();

        public static void Log(object message) { }
        public static void Log(object message, Object context) { }
        public static void LogWarning(object message, Object context) => LogError(message);
        public static void LogError(object message, Object context) => LogError(message);
        public static void LogError(object message) => Faults.Add(message.ToString());
        public static void LogException(Exception exception) => LogError(exception);
    }

    public enum KeyCode { LeftShift = 304, JoystickButton0 = 330 }

    public class Input
    {
        /// <summary>Of "right", "left", "up", "down" and "shift".</summary>
        internal static readonly HashSet<string> Held = new HashSet<string>();

        public static bool GetKey(KeyCode key) => key == KeyCode.LeftShift && Held.Contains("shift");

        public static float GetAxisRaw(string axisName) =>
            axisName == "Horizontal" ? Axis("right", "left") : axisName == "Vertical" ? Axis("up", "down") : throw new ArgumentException(axisName);

        static float Axis(string more, string less) => (Held.Contains(more) ? 1 : 0) - (Held.Contains(less) ? 1 : 0);
    }

    public sealed class AudioClip : Object
    {
        public static AudioClip Create(string name, int lengthSamples, int channels, int frequency, bool stream) => new AudioClip { name = name };
        public bool SetData(float[] data, int offsetSamples) => true;
    }

    public sealed class AudioSource : Behaviour
    {
        internal AudioClip played;
        internal float playedGain;

        public AudioClip clip { get; set; }
        public bool playOnAwake { get; set; }

        public void PlayOneShot(AudioClip clip, float volumeScale)
        {
            played = clip;
            playedGain = volumeScale;
        }
    }

    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class PreferBinarySerialization : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }

    public sealed class CreateAssetMenuAttribute : Attribute
    {
        public string menuName { get; set; }
        public string fileName { get; set; }
    }

    public sealed class RequireComponent : Attribute
    {
        internal readonly Type type;
        public RequireComponent(Type requiredComponent) { type = requiredComponent; }
    }

    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { this.order = order; }
        public int order { get; }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    [Serializable]
    public class UnityEvent<T0>
    {
        UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;
        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}

namespace AOT
{
    public class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }
}

// The Input System package, on the same keys.
namespace UnityEngine.InputSystem
{
    using Controls;

    public class Keyboard
    {
        public static Keyboard current { get; } = new Keyboard();
        public KeyControl wKey { get; } = new KeyControl { held = "up" };
        public KeyControl aKey { get; } = new KeyControl { held = "left" };
        public KeyControl sKey { get; } = new KeyControl { held = "down" };
        public KeyControl dKey { get; } = new KeyControl { held = "right" };
        public KeyControl upArrowKey => wKey;
        public KeyControl leftArrowKey => aKey;
        public KeyControl downArrowKey => sKey;
        public KeyControl rightArrowKey => dKey;
        public KeyControl leftShiftKey { get; } = new KeyControl { held = "shift" };
    }

    public class Gamepad
    {
        public static Gamepad current => null;
        public StickControl leftStick { get; } = new StickControl();
        public ButtonControl buttonSouth { get; } = new ButtonControl();
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class StickControl { public Vector2 ReadValue() => new Vector2(); }
    public class KeyControl : ButtonControl { }

    public class ButtonControl
    {
        internal string held = "";
        public bool isPressed => Input.Held.Contains(held);
    }
}
